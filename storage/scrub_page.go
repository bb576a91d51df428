package storage

import (
	"bytes"
	"encoding/binary"
)

// This file follows SQLite's file format, which never changes: https://www.sqlite.org/fileformat2.html

// fileLayout is what it takes to tell the pages of b-trees, which hold rows and index entries, from all others.
type fileLayout struct {
	pages          int64
	hasPointerMaps bool
}

// headerBytes is by the first byte of a b-tree's page: interior pages of an index and a table, then their leaves.
var headerBytes = map[byte]int{2: 12, 5: 12, 10: 8, 13: 8}

// wipeUnused zeroes the parts of a page that hold no cell, and reports whether that changed anything.
// It leaves alone the schema's first page, and any page that is not a sound one of a b-tree.
func (f fileLayout) wipeUnused(number int64, page []byte) (changed bool) {
	header := headerBytes[page[0]]
	// Pages of overflow and of the free list start with another page's number.
	if header == 0 || number == 1 || f.isPointerMap(number, len(page)) || int64(binary.BigEndian.Uint32(page)) <= f.pages {
		return false
	}
	for _, part := range unusedParts(page, header) {
		if bytes.Count(part, []byte{0}) < len(part) {
			clear(part)
			changed = true
		}
	}
	return changed
}

func (f fileLayout) isPointerMap(number int64, pageBytes int) bool {
	if lockPage := int64(1<<30/pageBytes + 1); number == lockPage+1 && (lockPage-2)%int64(pageBytes/5+1) == 0 {
		number = lockPage // A map that would fall on that page comes after it.
	}
	return f.hasPointerMaps && (number-2)%int64(pageBytes/5+1) == 0
}

// unusedParts is the gap between the cells' offsets and the cells, and the inside of each free block. It is nil if the page is damaged.
func unusedParts(page []byte, header int) [][]byte {
	at := func(offset int) int { return int(binary.BigEndian.Uint16(page[offset:])) }
	gap, cells := header+2*at(3), at(5)
	if gap > cells || cells > len(page) {
		return nil
	}
	for offset := header; offset < gap; offset += 2 {
		if at(offset) < cells || at(offset) >= len(page) {
			return nil
		}
	}
	parts := [][]byte{page[gap:cells]}
	for block, end := at(1), cells; block != 0; block = at(block) {
		if block < end || block+4 > len(page) || at(block+2) < 4 || block+at(block+2) > len(page) {
			return nil
		}
		end = block + at(block+2)
		parts = append(parts, page[block+4:end])
	}
	return parts
}

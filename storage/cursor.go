package storage

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"

	"github.com/rulesd/rulesd/base/stored"
)

// position is a record's place. A search goes by time and then by seq, which starts at 1, and a story by seq alone.
type position struct{ micros, seq int64 }

func scanPosition(row scanner) (p position, err error) {
	err = row.Scan(&p.micros, &p.seq)
	return p, err
}

// cursor ends with a checksum, so that a mistyped one is refused and not read as another place.
func (p position) cursor() string {
	raw := binary.BigEndian.AppendUint64(nil, uint64(p.micros))
	raw = binary.BigEndian.AppendUint64(raw, uint64(p.seq))
	raw = binary.BigEndian.AppendUint32(raw, crc32.ChecksumIEEE(raw))
	return base64.RawURLEncoding.EncodeToString(raw)
}

func parseCursor(cursor string) (position, error) {
	if raw, err := base64.RawURLEncoding.DecodeString(cursor); err == nil && len(raw) >= 16 {
		p := position{micros: int64(binary.BigEndian.Uint64(raw)), seq: int64(binary.BigEndian.Uint64(raw[8:]))}
		if p.cursor() == cursor {
			return p, nil
		}
	}
	return position{}, stored.ErrBadCursor
}

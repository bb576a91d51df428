package storage

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/zstd"
)

const (
	// largeBodyBytes is more than an ordinary strike or ending has in its request or its reply.
	largeBodyBytes = 8 << 10
	// compressedMark comes before a body in Zstandard. No JSON starts with it.
	compressedMark = "\x00rulesd:zstd\x00"
)

// The options are valid, so neither constructor fails.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(2), zstd.WithWindowSize(1<<20), zstd.WithLowerEncoderMem(true))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(1<<30))
		return decoder
	})
)

func isCompressed(body []byte) bool { return bytes.HasPrefix(body, []byte(compressedMark)) }

// isLarge takes a body in either form.
func isLarge(body []byte) bool { return len(body) > largeBodyBytes || isCompressed(body) }

// compress returns a body as it is stored, which is never nil. One that happens to start with the mark is compressed too, so that it reads back whole.
func compress(body []byte) []byte {
	if !isLarge(body) {
		return blob(body)
	}
	return compressor().EncodeAll(body, []byte(compressedMark))
}

func decompress(stored []byte) ([]byte, error) {
	if !isCompressed(stored) {
		return stored, nil
	}
	body, err := decompressor().DecodeAll(stored[len(compressedMark):], nil)
	if err != nil {
		return nil, refusalBecause(isDamaged, err)
	}
	return body, nil
}

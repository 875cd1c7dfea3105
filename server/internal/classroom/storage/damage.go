package storage

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/minio/highwayhash"
	natsserver "github.com/nats-io/nats-server/v2/server"
)

// NATS keeps a stream's messages as records in the files msgs/N.blk. It cuts a file off at the first damaged record,
// in silence, and so loses all the later ones. So the files are checked, and mended, before NATS opens them.

// mend takes the damaged records out of every file, after setting a copy of that aside.
func (f *folder) mend() error {
	return f.eachDamaged("*", func(path string, content, sound []byte) error {
		if err := f.setAside(path, content, "lost_bytes", len(content)-len(sound)); err != nil {
			return err
		}
		// The index is only a summary, which NATS makes again.
		if err := os.RemoveAll(filepath.Join(filepath.Dir(path), "index.db")); err != nil {
			return err
		}
		mended := filepath.Join(f.storeDir(), "mended")
		if err := writeDurably(mended, sound); err != nil {
			return err
		}
		return os.Rename(mended, path)
	})
}

// Check looks for damage that has come to a room's files since NATS started, and has NATS start again if there is
// any. Nothing may be writing to the room meanwhile.
func (c *Client) Check(ctx context.Context, code string) error {
	l, err := c.connect(ctx)
	if err != nil || l.embedded == nil {
		return err
	}
	return c.folder.eachDamaged(ownPrefix+code, func(string, []byte, []byte) error {
		l.fail(errors.New("a class's file is damaged"))
		return nil
	})
}

// eachDamaged reads the files of the streams whose names match a pattern.
func (f *folder) eachDamaged(streams string, found func(path string, content, sound []byte) error) error {
	blocks, _ := fs.Glob(os.DirFS(f.streamDir("")), streams+"/msgs/*.blk") // the pattern is well formed
	for _, block := range blocks {
		stream, number, _ := strings.Cut(strings.TrimSuffix(block, ".blk"), "/msgs/")
		path := filepath.Join(f.streamDir(""), block)
		content, err := os.ReadFile(path)
		// One that cannot be read stops only its own room, and a name with a dot is that of a deleted stream.
		if err != nil || strings.HasPrefix(stream, ".") {
			continue
		}
		if sound := soundRecords(content, stream+"-"+number); len(sound) < len(content) {
			if err := found(path, content, sound); err != nil {
				return err
			}
		}
	}
	return nil
}

// soundRecords leaves out whatever is not a whole record with the right checksum.
func soundRecords(content []byte, blockName string) []byte {
	key, sound := sha256.Sum256([]byte(blockName)), make([]byte, 0, len(content))
	for len(content) > 0 {
		length := recordLength(content, key[:])
		sound, content = append(sound, content[:length]...), content[max(length, 1):]
	}
	return sound
}

// recordLength is 0 unless text starts with a sound record. That has, with the numbers in little-endian order:
// its length (4 bytes, the top bit set if it has headers), sequence (8), time (8), the subject's length (2), the
// subject, the headers' length (4) and the headers if any, the value, and a checksum (8) of all but the 4-byte lengths.
func recordLength(text, key []byte) int {
	const head, checksum, hasHeaders = 22, 8, 1 << 31
	if len(text) < head+checksum {
		return 0
	}
	first, numbers := binary.LittleEndian.Uint32(text), binary.LittleEndian
	end, subjectEnd := int(first&^hasHeaders)-checksum, head+int(numbers.Uint16(text[head-2:]))
	if end < subjectEnd || end+checksum > len(text) {
		return 0
	}
	rest := text[subjectEnd:end]
	if first&hasHeaders != 0 {
		if len(rest) < 4 || int(numbers.Uint32(rest)) != bytes.Index(rest[4:], []byte("\r\n\r\n"))+4 {
			return 0
		}
		rest = rest[4:]
	}
	hash, _ := highwayhash.New64(key) // the key has the right length
	hash.Write(text[4 : head-2])
	hash.Write(text[head:subjectEnd])
	hash.Write(rest)
	if hash.Sum64() != numbers.Uint64(text[end:]) {
		return 0
	}
	return end + checksum
}

// setSettingsAside makes way for a stream's settings to be written again.
func (f *folder) setSettingsAside(stream string) error {
	for _, name := range []string{natsserver.JetStreamMetaFile, natsserver.JetStreamMetaFileSum} {
		path := filepath.Join(f.streamDir(stream), name)
		if content, err := os.ReadFile(path); err == nil {
			if err := f.setAside(path, content); err != nil {
				return err
			}
		}
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return nil
}

// setAside keeps a copy of a damaged file, under a name that does not give away the room's code.
func (f *folder) setAside(path string, content []byte, details ...any) error {
	name := time.Now().UTC().Format("2006-01-02-150405-") + rand.Text()[:6] + "-" + filepath.Base(path)
	kept := filepath.Join(f.damagedDir(), name)
	if err := errors.Join(os.MkdirAll(f.damagedDir(), 0o700), writeDurably(kept, content)); err != nil {
		return err
	}
	f.log.Error("a class's file is damaged; what is sound in it is kept", append(details, "copy", kept)...)
	return nil
}

// writeDurably leaves no file if it fails.
func writeDurably(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(path) // the first error is the one to tell
	}
	return err
}

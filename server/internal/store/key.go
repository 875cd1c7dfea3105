package store

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/gzip"
)

// Key is one browser's secret. Its spares are encrypted with it, and filed under its hash.
type Key [32]byte

// NewKey returns a random key.
func NewKey() (key Key) {
	_, _ = rand.Read(key[:]) // it never fails
	return key
}

// ParseKey reads what Secret wrote.
func ParseKey(secret string) (Key, bool) {
	raw, err := hex.DecodeString(secret)
	if err != nil || len(raw) != len(Key{}) {
		return Key{}, false
	}
	return Key(raw), true
}

// Secret is the key as text, for the browser alone.
func (k Key) Secret() string { return hex.EncodeToString(k[:]) }

// Label tells keys apart without giving them away.
func (k Key) Label() string { return k.folder()[:8] }

func (k Key) folder() string {
	hash := sha256.Sum256(k[:])
	return hex.EncodeToString(hash[:])
}

// cipher is AES-256-GCM. None of these steps can fail on a key of this length.
func (k Key) cipher() cipher.AEAD {
	derived, _ := hkdf.Key(sha256.New, k[:], nil, "marginalia spare", len(k))
	block, _ := aes.NewCipher(derived)
	sealer, _ := cipher.NewGCMWithRandomNonce(block)
	return sealer
}

// seal encrypts content, so that it opens only with this key and under this name.
func (k Key) seal(name string, content []byte) []byte {
	return k.cipher().Seal(nil, nil, content, []byte(name))
}

// open reads a file that seal wrote.
func (k Key) open(path string) ([]byte, error) {
	sealed, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, err
	}
	content, err := k.cipher().Open(nil, nil, sealed, []byte(filepath.Base(path)))
	if err != nil {
		return nil, ErrDamaged
	}
	return content, nil
}

func pack(content []byte) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(content) // a Buffer never fails
	_ = packer.Close()
	return packed.Bytes()
}

func unpack(packed []byte) ([]byte, error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unpacker)
}

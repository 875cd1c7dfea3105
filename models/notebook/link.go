package notebook

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"io"
	"strings"
)

// EncodeLink packs the notebook for a URL's fragment: JSON, zlib, then base64url.
func (n *Notebook) EncodeLink() (string, error) {
	text, err := n.Encode()
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	if _, err := packer.Write(text); err != nil {
		return "", err
	}
	if err := packer.Close(); err != nil {
		return "", err
	}
	return base64.RawURLEncoding.EncodeToString(packed.Bytes()), nil
}

// UnpackLink returns the JSON that EncodeLink packed, for Decode. It stops past what a notebook may hold.
func UnpackLink(link string) ([]byte, error) {
	broken := invalid("The link is damaged, or was cut short when it was copied. Ask for it again, or for a short link.")
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(link)))
	if err != nil {
		return nil, broken
	}
	text, err := io.ReadAll(io.LimitReader(unpacker, MaxBytes+1))
	if err != nil {
		return nil, broken
	}
	return text, nil
}

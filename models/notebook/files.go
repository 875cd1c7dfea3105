package notebook

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"io"
	"regexp"
	"strings"
)

// A notebook travels as a file of JSON, in a link, or inside an exported page.

// Encode returns the notebook as compact JSON. Equal notebooks give equal bytes.
func (n *Notebook) Encode() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(n); err != nil {
		return nil, err
	}
	if out.Len() > MaxBytes {
		return nil, errTooLarge
	}
	return out.Bytes(), nil
}

// EncodeLink packs the notebook for a URL's fragment: JSON, zlib, then base64url.
func (n *Notebook) EncodeLink() (string, error) {
	text, err := n.Encode()
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write(text) // Close reports it
	err = packer.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes()), err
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

// MaxPageBytes bounds an exported page, which holds its figures and fonts besides the notebook.
const MaxPageBytes = 12 * MaxBytes

// static/js/core/format.js finds it in the same way.
var inPage = regexp.MustCompile(`^<script id="marginalia-notebook"[^>]*>([^<]*)</script>`)

// DecodeFile is Decode for a notebook's file, or for a page that was exported from one.
func DecodeFile(file []byte) (*Notebook, error) {
	if !bytes.HasPrefix(bytes.TrimLeft(file, "\uFEFF \t\r\n"), []byte("<")) {
		return Decode(file)
	}
	if len(file) > MaxPageBytes {
		return nil, tooLarge("An exported page can be at most %d MB.", MaxPageBytes>>20)
	}
	start := bytes.Index(file, []byte(`<script id="marginalia-notebook"`))
	if start < 0 {
		return nil, invalid("This is a web page, but no whole one that was exported from Marginalia.")
	}
	found := inPage.FindSubmatch(file[start:])
	if found == nil {
		return nil, invalid("The page is cut short, and its notebook with it.")
	}
	return Decode(found[1])
}

package notebook

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"marginalia/models"
)

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}

func tooLarge(format string, args ...any) error {
	return models.Errorf(models.CodeTooLarge, format, args...)
}

func list(names []string) string { return strings.Join(names, ", ") }

// Decode reads and checks a notebook, and spells out every default.
func Decode(file []byte) (*Notebook, error) {
	if len(file) > MaxBytes {
		return nil, tooLarge("A notebook can be at most 8 MB.")
	}
	file = bytes.TrimPrefix(file, []byte("\uFEFF"))
	// The version comes first: a newer file may hold fields that are unknown here.
	var head struct {
		Format  any `json:"format"`
		Version any `json:"version"`
	}
	if err := json.Unmarshal(file, &head); err != nil {
		return nil, damaged(file, err)
	}
	if head.Format != Format {
		return nil, invalid(`This is not a Marginalia notebook: it lacks "format": "marginalia".`)
	}
	switch version, _ := head.Version.(float64); {
	case version > Version:
		return nil, invalid("This notebook is from a newer Marginalia (format %v; this one reads up to %d). Update Marginalia to open it.", version, Version)
	case version != Version:
		return nil, invalid("The notebook is damaged: it has no valid format version.")
	}
	var n Notebook
	if err := decodeStrictly(file, &n); err != nil {
		return nil, damaged(file, err)
	}
	if err := n.normalize(); err != nil {
		return nil, err
	}
	return &n, nil
}

func decodeStrictly(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func damaged(file []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(file[:min(int(syntax.Offset), len(file))], []byte("\n"))
		return invalid("The notebook is damaged, or is no notebook file: its JSON breaks on line %d (%s).", line, syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return invalid("The notebook is damaged: %q cannot hold this %.40s.", wrong.Field, wrong.Value)
	}
	return invalid("The notebook is damaged: %.200s.", strings.TrimPrefix(err.Error(), "json: "))
}

// UnmarshalJSON refuses a point that lacks a coordinate, which would otherwise read as 0.
func (d *Data) UnmarshalJSON(text []byte) error {
	type plain Data
	var stored struct {
		plain
		Points []struct {
			Point
			X *float64 `json:"x"`
			Y *float64 `json:"y"`
		} `json:"points"`
	}
	if bytes.Count(text, []byte("{")) > 4*models.MaxPoints {
		return fmt.Errorf("a cell holds at most %d points", models.MaxPoints)
	}
	if err := decodeStrictly(text, &stored); err != nil {
		return err
	}
	*d = Data(stored.plain)
	d.Points = make([]Point, len(stored.Points))
	for i, p := range stored.Points {
		if p.X == nil || p.Y == nil {
			return fmt.Errorf("point %d lacks x or y", i+1)
		}
		p.Point.X, p.Point.Y = *p.X, *p.Y
		d.Points[i] = p.Point
	}
	return nil
}

// Encode returns the notebook as compact JSON. Equal notebooks give equal bytes.
func (n *Notebook) Encode() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(n); err != nil {
		return nil, err
	}
	if out.Len() > MaxBytes {
		return nil, tooLarge("A notebook can be at most 8 MB.")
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
	if _, err := packer.Write(text); err != nil {
		return "", err
	}
	if err := packer.Close(); err != nil {
		return "", err
	}
	return base64.RawURLEncoding.EncodeToString(packed.Bytes()), nil
}

// UnpackLink returns the JSON that EncodeLink packed, for Decode. It stops once that is more than a notebook may hold.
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

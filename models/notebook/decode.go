package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"marginalia/models"
)

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}

func tooLarge(format string, args ...any) error {
	return models.Errorf(models.CodeTooLarge, format, args...)
}

var errTooLarge = tooLarge("A notebook can be at most %d MB.", MaxBytes>>20)

// Decode reads and checks a notebook of any version, and returns it in the present one.
func Decode(file []byte) (*Notebook, error) {
	if len(file) > MaxBytes {
		return nil, errTooLarge
	}
	file = bytes.TrimPrefix(file, []byte("\uFEFF"))
	if err := CheckBulk(file); err != nil {
		return nil, err
	}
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
	version, _ := head.Version.(float64)
	switch {
	case version > Version:
		return nil, invalid("This notebook is from a newer Marginalia (format %v; this one reads up to %d). "+
			"Update Marginalia to open it.", version, Version)
	case version < 1 || version != math.Trunc(version):
		return nil, invalid("The notebook is damaged: it has no valid format version.")
	}
	n, err := decodeVersion(file, int(version))
	if err == nil {
		err = n.Normalize()
	}
	if err != nil {
		return nil, err
	}
	return n, nil
}

func decodeVersion(file []byte, version int) (*Notebook, error) {
	switch version {
	case 1:
		var old notebook1
		if err := decodeStrictly(file, &old); err != nil {
			return nil, damaged(file, err)
		}
		second, err := old.migrate()
		return second.migrate(), err
	case 2:
		var old notebook2
		err := decodeStrictly(file, &old)
		return old.migrate(), damaged(file, err)
	}
	var n Notebook
	return &n, damaged(file, decodeStrictly(file, &n))
}

func decodeStrictly(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func damaged(file []byte, err error) error {
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(file[:min(int(syntax.Offset), len(file))], []byte("\n"))
		return invalid("The notebook is damaged, or is no notebook file: its JSON breaks on line %d (%s).", line, syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return invalid("This is not a Marginalia notebook: that is a JSON object, and this is %s.", kindOf(wrong.Value))
		}
		return invalid("The notebook is damaged: %.80q holds %s, where %s belongs.",
			wrong.Field, kindOf(wrong.Value), kindOf(wrong.Type.Kind().String()))
	}
	return invalid("The notebook is damaged: %.200s.", strings.TrimPrefix(err.Error(), "json: "))
}

// kindOf words what encoding/json calls a kind of value, or Go a kind of type.
func kindOf(kind string) string {
	switch kind {
	case "array", "slice":
		return "a list"
	case "object", "struct", "map":
		return "an object"
	case "string":
		return "text"
	case "bool":
		return "true or false"
	case "number", "float64":
		return "a number"
	case "int", "uint32":
		return "a whole number"
	}
	return fmt.Sprintf("the %.40s", kind)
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

package notebook

import (
	"bytes"
	"regexp"
)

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

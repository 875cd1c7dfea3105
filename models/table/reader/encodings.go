//go:build !light

package reader

import "golang.org/x/text/encoding/htmlindex"

var findEncoding = htmlindex.Get

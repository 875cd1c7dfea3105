//go:build release

package publish

import (
	"context"
	"embed"
	"io"
	"io/fs"
)

// .ci/release fills this folder.
//
//go:embed built
var built embed.FS

// FindEngine returns the engine that the program carries.
func FindEngine(context.Context, io.Writer) (Engine, error) {
	folder, err := fs.Sub(built, "built")
	if err != nil {
		return Engine{}, err
	}
	return ReadEngine(folder)
}

// Package commands has what the program does, in a file for each command. A command's fields are its arguments.
package commands

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"marginalia/plots"
	"marginalia/plots/sheet"
)

// readInput stops one byte past the limit, which is enough for the reader to refuse the file.
func readInput(ctx context.Context, name string, limit int64) ([]byte, error) {
	// A read from a terminal or a pipe cannot be cancelled.
	defer context.AfterFunc(ctx, func() { os.Exit(130) })()
	if name == "-" {
		return io.ReadAll(io.LimitReader(os.Stdin, limit+1))
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit+1))
}

func extension(name string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
}

// checkExtension also keeps a slip of -o from overwriting the data or the notebook.
func checkExtension(name string, allowed ...string) error {
	if name == "" || slices.Contains(allowed, extension(name)) {
		return nil
	}
	return fmt.Errorf("-o takes a name that ends in .%s, not %q", strings.Join(allowed, " or ."), name)
}

func writeFigure(name string, figure plots.Figure) error {
	content, err := sheet.Encode(figure, cmp.Or(extension(name), "svg"))
	if err != nil {
		return err
	}
	return writeOutput(name, content)
}

func writeOutput(name string, content []byte) error {
	if name == "" {
		_, err := os.Stdout.Write(content)
		return err
	}
	return os.WriteFile(name, content, 0o666)
}

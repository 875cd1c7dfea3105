// Package commands has what the program does, in a file for each command. A command's fields are its arguments.
package commands

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/notebook"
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

// readNotebook reads a notebook's file, or an exported page.
func readNotebook(ctx context.Context, name string) (*notebook.Notebook, error) {
	file, err := readInput(ctx, name, notebook.MaxPageBytes)
	if err != nil {
		return nil, err
	}
	return notebook.DecodeFile(file)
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

func warn(warnings ...models.Warning) {
	for _, warning := range warnings {
		fmt.Fprintln(os.Stderr, "warning:", warning.Message)
	}
}

func writeOutput(name string, content []byte) error {
	if name == "" {
		_, err := os.Stdout.Write(content)
		return err
	}
	return os.WriteFile(name, content, 0o666)
}

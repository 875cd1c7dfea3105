package publish

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// Files are a site's, by their paths.
type Files map[string][]byte

// ledgerFile lists what publishing has written in a folder: a checksum and a path on each line.
const ledgerFile = ".marginalia-files"

// ledger is the set of those lines.
type ledger map[string]bool

// entry passes over carriage returns, which Git adds on Windows.
func entry(name string, content []byte) string {
	return fmt.Sprintf("%x %s", sha256.Sum256(bytes.ReplaceAll(content, []byte("\r"), nil)), name)
}

func (files Files) ledger() ledger {
	l := ledger{}
	for name, content := range files {
		l[entry(name, content)] = true
	}
	return l
}

func (l ledger) text() []byte { return []byte(strings.Join(slices.Sorted(maps.Keys(l)), "\n") + "\n") }

// digest changes whenever any file does.
func (files Files) digest() string {
	sum := sha256.Sum256(files.ledger().text())
	return fmt.Sprintf("%x", sum[:6])
}

// Write puts the files in a folder, and removes what an earlier Write left there. It replaces or removes a file only if
// that is still as it was written, and returns the old ones that it left because they have been edited.
func (files Files) Write(folder string) (left []string, err error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // every file is closed already
	earlier, err := readLedger(root)
	if err != nil {
		return nil, err
	}
	present := files.ledger()
	changed, err := files.changes(root, earlier, present)
	if err != nil {
		return nil, err
	}
	// Whenever this is cut short, the ledger still knows every file of both publications.
	both := maps.Clone(earlier)
	maps.Copy(both, present)
	if err := replace(root, ledgerFile, both.text()); err != nil {
		return nil, err
	}
	for _, name := range changed {
		if err := replace(root, name, files[name]); err != nil {
			return nil, err
		}
	}
	if left, err = files.removeOthers(root, earlier); err != nil {
		return nil, err
	}
	return left, replace(root, ledgerFile, present.text())
}

func readLedger(root *os.Root) (ledger, error) {
	text, err := root.ReadFile(ledgerFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	l := ledger{}
	for line := range strings.Lines(string(text)) {
		l[strings.TrimSpace(line)] = true
	}
	return l, nil
}

// changes lists the files to write, each after those that it names. It refuses if any would replace someone else's.
func (files Files) changes(root *os.Root, earlier, present ledger) ([]string, error) {
	var assets, pages, foreign []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		old, err := root.ReadFile(name)
		switch {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("nothing was written, since something is in the way of %s: %w", name, err)
		case err == nil && bytes.Equal(old, files[name]), err == nil && len(files[name]) == 0:
			continue
		case err == nil && !earlier[entry(name, old)] && !present[entry(name, old)]:
			foreign = append(foreign, name)
		case strings.Contains(name, "/") && path.Base(name) != pageFile:
			assets = append(assets, name)
		default:
			pages = append(pages, name)
		}
	}
	if len(foreign) > 0 {
		return nil, fmt.Errorf("nothing was written: in %s, these are not as publishing left them, and would be lost: "+
			"%s; move them, or choose another folder", root.Name(), strings.Join(foreign[:min(len(foreign), 5)], ", "))
	}
	return append(assets, pages...), nil
}

func (files Files) removeOthers(root *os.Root, earlier ledger) (left []string, err error) {
	for line := range earlier {
		_, name, _ := strings.Cut(line, " ")
		if _, wanted := files[name]; wanted {
			continue
		}
		old, err := root.ReadFile(name)
		if err != nil {
			continue // it has gone, or is no longer a file of this folder
		} else if !earlier[entry(name, old)] {
			left = append(left, name)
			continue
		}
		if err := root.Remove(name); err != nil {
			return nil, err
		}
		removeEmpty(root, path.Dir(name))
	}
	slices.Sort(left)
	return slices.Compact(left), nil
}

// removeEmpty removes a folder and those above it, as far as they are empty. A link to a folder is its owner's.
func removeEmpty(root *os.Root, folder string) {
	if info, err := root.Lstat(folder); err == nil && info.IsDir() && folder != "." && root.Remove(folder) == nil {
		removeEmpty(root, path.Dir(folder))
	}
}

// replace never leaves half a file, which would pass for an edited one.
func replace(root *os.Root, name string, content []byte) error {
	const partial = ledgerFile + ".partial"
	if err := errors.Join(root.MkdirAll(path.Dir(name), 0o777), root.WriteFile(partial, content, 0o666)); err != nil {
		return err
	}
	return root.Rename(partial, name)
}

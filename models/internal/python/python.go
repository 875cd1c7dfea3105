// Package python writes each model's part of an exported script. Its .py files hold the definitions that
// scripts need beyond scikit-learn and SciPy.
package python

import (
	"embed"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
)

//go:embed *.py
var files embed.FS

// Part returns the import lines and the definitions of one file, such as "lasso". Every script imports NumPy already.
// What it imports from another of these files is written out before its own.
func Part(name string) (imports []string, definitions string) {
	source, err := files.ReadFile(name + ".py")
	if err != nil {
		panic(err)
	}
	head, definitions, _ := strings.Cut(string(source), "\n\n\n")
	for line := range strings.SplitSeq(head, "\n") {
		if other, own := strings.CutPrefix(line, "from ."); own {
			more, before := Part(strings.Fields(other)[0])
			imports, definitions = append(imports, more...), before+"\n\n"+definitions
		} else if strings.HasPrefix(line, "from ") {
			imports = append(imports, line)
		}
	}
	return imports, definitions
}

// List writes a short list on one line, and wraps a long one.
func List(texts []string) string {
	const shortList, columns = 60, 100
	if line := strings.Join(texts, ", "); len(line) <= shortList {
		return "[" + line + "]"
	}
	var list strings.Builder
	column := math.MaxInt32
	for _, text := range texts {
		if column += len(text) + 2; column > columns {
			list.WriteString("\n   ")
			column = len(text) + 5
		}
		list.WriteString(" " + text + ",")
	}
	return "[" + list.String() + "\n]"
}

var (
	blankLines = regexp.MustCompile(`\n{3,}`)
	lineOfCode = regexp.MustCompile(`(?m)^.`)
)

// Indent moves code in by one level.
func Indent(code string) string { return lineOfCode.ReplaceAllString(code, "    $0") }

// Function makes a recipe's body a function of X and y, which returns its predict.
func Function(name, body string) string {
	body = strings.TrimSuffix(body, "\n") + "\nreturn predict\n"
	return "def " + name + "(X, y):\n" + Indent(blankLines.ReplaceAllString(body, "\n\n"))
}

// MergeImports sorts import lines, and joins those from one module.
func MergeImports(lines []string) string {
	names := map[string][]string{}
	for _, line := range lines {
		start, imported, merges := strings.Cut(line, " import ")
		if merges {
			start += " import "
		}
		names[start] = append(names[start], strings.Split(imported, ", ")...)
	}
	var text strings.Builder
	for _, start := range slices.Sorted(maps.Keys(names)) {
		slices.Sort(names[start])
		text.WriteString(start + strings.Join(slices.Compact(names[start]), ", ") + "\n")
	}
	return text.String()
}

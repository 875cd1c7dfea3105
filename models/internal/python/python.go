// Package python holds the definitions that exported scripts need beyond scikit-learn and SciPy.
package python

import (
	"embed"
	"strings"
)

//go:embed *.py
var files embed.FS

// Part returns the import lines and the definitions of one file, such as "lasso". Every script imports NumPy already.
func Part(name string) (imports []string, definitions string) {
	source, err := files.ReadFile(name + ".py")
	if err != nil {
		panic(err)
	}
	head, definitions, _ := strings.Cut(string(source), "\n\n\n")
	for line := range strings.SplitSeq(head, "\n") {
		if strings.HasPrefix(line, "from ") {
			imports = append(imports, line)
		}
	}
	return imports, definitions
}

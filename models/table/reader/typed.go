package reader

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"marginalia/models/internal/spelling"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
)

var (
	// bareNumber is one that is no part of a name such as P1 or float32.
	bareNumber = regexp.MustCompile(`(?:^|[^\pL\d_.])\.?\d[\d.]*`)
	// namedList is a line such as "x: 1, 2, 3", "x = [1, 2, 3]" or "x <- c(1, 2, 3)".
	namedList = regexp.MustCompile(`^\s*(\pL[^:=<,;\t]{0,60}?)\s*(?::|=|` +
		`<-)\s*(?:[\w.]+\()?[\[{(]?([-+−.\d][^\[\]{}():]*)[\]})]*;?\s*$`)
	// numpyScalar is how NumPy prints a number inside a list.
	numpyScalar = regexp.MustCompile(`np\.(?:float|int)\d\d\(([^()]*)\)`)
)

// typedRows reads points as people type them and programs print them: "(1, 2), (2, 3.5)", "[[1. 2.] [2. 3.5]]", or a
// named list on each line. It also returns the other lines, and nothing at all for any other text.
func typedRows(text string) (rows []row, others []Skipped) {
	if rows, others = namedLists(text); rows != nil {
		return rows, others
	}
	if strings.Contains(text[:min(len(text), 1000)], "np.") {
		text = numpyScalar.ReplaceAllString(text, "$1")
	}
	return bracketedRows(text)
}

func namedLists(text string) (rows []row, others []Skipped) {
	if len(text) > 1<<20 || strings.Count(text, "\n") > 2*mostSeries {
		return nil, nil
	}
	for r := range textLines(text, "#") {
		if m := namedList.FindStringSubmatch(r.text); m != nil && len(splitList(m[2])) > 2 {
			rows = append(rows, row{line: r.line, cells: append([]string{m[1]}, splitList(m[2])...)})
		} else if others = append(others, Skipped{r.line, notARow}); holdsNumbers(r.text) {
			return nil, nil
		}
	}
	if len(rows) < 2 {
		return nil, nil
	}
	return rows, others
}

func holdsNumbers(line string) bool {
	return len(bareNumber.FindAllString(words.Clip(line, 1000), 2)) == 2
}

// bracketedRows makes a row of each innermost pair of brackets. Beside them, a line must hold no number.
func bracketedRows(text string) (rows []row, others []Skipped) {
	const mostOthers, mostRows = 20, 1 << 20
	line, valued := 1, 0
	for rest, first := text, true; rest != ""; first = false {
		outside, inside, after, found := cutBrackets(rest)
		lines := strings.SplitN(outside, "\n", 4*mostOthers)
		for i, piece := range lines {
			beside := i == 0 && !first || i == len(lines)-1 && found
			switch {
			case beside && bareNumber.MatchString(words.Clip(piece, 1000)), !beside &&
				holdsNumbers(piece), len(others) > mostOthers:
				return nil, nil
			case strings.Contains(piece, "..."):
				others = append(others, Skipped{line + i, leftOutOfPrint})
			case !beside && strings.Trim(piece, "[](){},; \t") != "":
				others = append(others, Skipped{line + i, notARow})
			}
		}
		line += strings.Count(outside, "\n")
		for _, list := range listsIn(inside) {
			r := row{line: line, cells: splitList(list), item: "item " + strconv.Itoa(len(rows)+1)}
			if len(r.cells) > 1 && slices.ContainsFunc(r.cells, spelling.IsNumber) {
				valued++
			}
			if rows = append(rows, r); len(rows) > min(2*valued+2, mostRows) {
				return nil, nil
			}
		}
		line, rest = line+strings.Count(inside, "\n"), after
	}
	if 2*valued < len(rows) || valued <= len(others)/4 || len(rows) == 1 && len(others) > 0 {
		return nil, nil
	}
	return rows, others
}

// cutBrackets finds the first brackets that hold no others.
func cutBrackets(text string) (before, inside, after string, found bool) {
	open := strings.IndexAny(text, "([{")
	length := strings.IndexAny(text[open+1:], ")]}")
	if open < 0 || length < 0 {
		return text, "", "", false
	}
	end := open + 1 + length
	open = strings.LastIndexAny(text[:end], "([{")
	return text[:open], text[open+1 : end], text[end+1:], true
}

// listsIn parts the rows of a matrix as MATLAB writes it, "1 2; 3 4". Any other text is one list.
func listsIn(inside string) []string {
	if strings.TrimSpace(inside) == "" {
		return nil
	}
	first, _, isMatrix := strings.Cut(inside, ";")
	if isMatrix && (strings.Contains(strings.TrimSpace(first), " ") || strings.Count(inside, ";") > 2) {
		return strings.SplitN(strings.TrimRight(inside, "; \n"), ";", 1<<20)
	}
	return []string{inside}
}

// splitList parts a list at the least doubtful mark in it, so that "1,5; 2" and "1,5, 2,5" keep their decimal commas.
func splitList(list string) []string {
	s := spaces
	list = strings.TrimSpace(strings.ReplaceAll(list, "\n", " "))
	if strings.Contains(list, ", ") && !strings.Contains(list, ".") &&
		strings.Count(list, ",") > strings.Count(list, ", ") {
		list = strings.ReplaceAll(list, ", ", ";")
	}
	for _, mark := range []separator{',', '|', ';', '\t'} {
		if strings.IndexByte(list, byte(mark)) >= 0 {
			s = mark
		}
	}
	cells := lists.Map(s.cellsOf(list), func(cell string) string { return strings.Trim(cell, "'") })
	return cells[:used(cells)]
}

// listTable finds the table in rows that are already split.
func listTable(rows []row, others []Skipped, opts Options) (*grid, error) {
	l := newLayout(slices.Values(rows), ',')
	if l.score == 0 {
		return nil, invalid("No table was found: each point needs two numbers, as in (1, 2), (2, 3.5).")
	}
	t, err := findTable(l, false, opts)
	if err != nil {
		return nil, err
	}
	t.around = append(others, t.around...)
	if slices.ContainsFunc(others, func(s Skipped) bool { return s.Reason == leftOutOfPrint }) {
		t.warn("abridged", `The array was printed with "..." in place of some rows, which are missing here.`)
	}
	return t, nil
}

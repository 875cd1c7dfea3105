package markdown

import (
	"regexp"
	"strings"
)

// formula is a stretch of a Markdown text that is TeX, in any of the ways in which people paste it.
type formula struct {
	// length counts the bytes, with the delimiters.
	length  int
	tex     string
	display bool
}

var (
	opensFence       = regexp.MustCompile("^[ \t>]*(?:[-+*] +|\\d+[.)] +)?(?:(```+)[^`\n]*(?:\n|$)|(~~~+))")
	opensEnvironment = regexp.MustCompile(`^\\begin\{([a-zA-Z]+\*?)\}`)
	opensDefinition  = regexp.MustCompile(`^\\(?:(?:(?:re)?new|provide)command|DeclareMathOperator|def)\*?` +
		` *(?:\{\\[a-zA-Z]+\}|\\[a-zA-Z]+) *(?:(?:#\d)+|(?:\[[^\]\n]*\]){1,2})? *\{`)
	blankLine  = regexp.MustCompile(`\n[ \t>\r]*\n`)
	quoteMarks = regexp.MustCompile(`\n(?:[ \t]*>)+`)
	// Maths has a sign that prose lacks, or else letters that each stand alone.
	mathsSign     = regexp.MustCompile(`[\\^_=+<]`)
	singleLetters = regexp.MustCompile(`^\s*\pL(?:\PL+\pL)*\PL*$`)
	opensAsPrice  = regexp.MustCompile(`^\s*\d[\d.,]*[kKM]?(?:[\s,;]+\pL\pL|\s*[-+=–|]?\s*$)`)
)

// findFormulas returns the formulas outside code, by their offsets.
func findFormulas(source string) map[int]formula {
	found := map[int]formula{}
	lineStart := 0
	for at := 0; at < len(source); {
		rest, step := source[at:], 1
		if at > 0 && source[at-1] == '\n' {
			lineStart = at
		}
		switch {
		case at == lineStart && opensFence.MatchString(rest):
			step = fenceLength(rest)
		case rest[0] == '`':
			step = codeLength(rest)
		case rest[0] == '$' || rest[0] == '\\':
			if f, ok := formulaAt(source[lineStart:at], rest); ok {
				found[at], step = f, f.length
			} else if rest[0] == '\\' || strings.HasPrefix(rest, "$$") {
				step = 2
			}
		}
		at += step
	}
	return found
}

func fenceLength(text string) int {
	opening := opensFence.FindStringSubmatch(text)
	length := 0
	for line := range strings.Lines(text) {
		closes := length > 0 && strings.HasPrefix(strings.TrimLeft(line, " \t>"), opening[1]+opening[2])
		if length += len(line); closes {
			break
		}
	}
	return length
}

// codeLength measures a code span, or only its opening if it is never closed.
func codeLength(text string) int {
	ticks := len(text) - len(strings.TrimLeft(text, "`"))
	if code, _, closed := strings.Cut(text[ticks:], text[:ticks]); closed && !blankLine.MatchString(code) {
		return len(code) + 2*ticks
	}
	return ticks
}

// formulaAt reads a formula from the start of text, given what stands before it on its line.
func formulaAt(before, text string) (f formula, ok bool) {
	switch environment := opensEnvironment.FindStringSubmatch(text); {
	case environment != nil:
		f, ok = between(text, environment[0], `\end{`+environment[1]+`}`)
		f.tex, f.display = text[:f.length], true
	case opensDefinition.MatchString(text): // as pasted from a preamble
		f, ok = untilClosed(text, len(opensDefinition.FindString(text)))
	case strings.HasPrefix(text, "$$"):
		f, ok = between(text, "$$", "$$")
		f.display = true
	case strings.HasPrefix(text, `\[`): // also how Markdown escapes a bracket
		f, ok = between(text, `\[`, `\]`)
		f.display, ok = true, ok && looksLikeMaths(f.tex)
	case strings.HasPrefix(text, `\(`):
		f, ok = between(text, `\(`, `\)`)
	case text[0] == '$':
		f, ok = between(text, "$", "$")
		ok = ok && !isMoney(before, f.tex, text[f.length:])
	}
	// Only a display that begins its line may run on past a blank one.
	if standsAlone := f.display && strings.Trim(before, " \t>") == ""; !ok || !standsAlone && blankLine.MatchString(f.tex) {
		return formula{}, false
	}
	if strings.HasPrefix(strings.TrimSpace(before), ">") {
		f.tex = quoteMarks.ReplaceAllString(f.tex, "\n")
	}
	return f, true
}

func between(text, opening, closing string) (formula, bool) {
	for end := len(opening); end < len(text); end++ {
		if strings.HasPrefix(text[end:], closing) {
			return formula{length: end + len(closing), tex: text[len(opening):end]}, true
		}
		if text[end] == '\\' {
			end++
		}
	}
	return formula{}, false
}

// untilClosed reads up to the brace that closes the one before an offset.
func untilClosed(text string, from int) (formula, bool) {
	for end, depth := from, 1; end < len(text); end++ {
		switch text[end] {
		case '\\':
			end++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return formula{length: end + 1, tex: text[:end+1]}, true
			}
		}
	}
	return formula{}, false
}

func looksLikeMaths(text string) bool {
	return mathsSign.MatchString(text) || singleLetters.MatchString(text)
}

// isMoney judges what stands between two dollars. Pandoc's rule, no space inside either and no digit after the
// second, keeps "$5 and $10" as text. Spaces are allowed all the same around what can only be maths.
func isMoney(before, inside, after string) bool {
	const digits = "0123456789"
	if strings.Contains(inside, "\n") || strings.HasPrefix(inside, ")") || strings.TrimLeft(after, digits) != after {
		return true
	}
	if strings.TrimSpace(inside) == inside {
		return false
	}
	return strings.TrimRight(before, digits) != before || opensAsPrice.MatchString(inside) || !looksLikeMaths(inside)
}

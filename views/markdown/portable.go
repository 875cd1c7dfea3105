package markdown

import (
	"regexp"
	"strings"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

// rewrite passes a text's formulas through one function, and the prose between them through another. Code stays.
func rewrite(source string, prose func(string) string, maths func(formula, string) string) string {
	var out strings.Builder
	formulas, from := findFormulas(source), 0
	for at := 0; at < len(source); {
		rest := source[at:]
		var length int
		f, isFormula := formulas[at]
		switch {
		case isFormula:
			length = f.length
		case (at == 0 || source[at-1] == '\n') && opensFence.MatchString(rest):
			length = fenceLength(rest)
		case rest[0] == '`':
			length = codeLength(rest)
		case rest[0] == '\\':
			at += 2
			continue
		default:
			at++
			continue
		}
		out.WriteString(prose(source[from:at]))
		if isFormula {
			out.WriteString(maths(f, rest[:length]))
		} else {
			out.WriteString(rest[:length])
		}
		at += length
		from = at
	}
	return out.String() + prose(source[from:])
}

// WithNumbers writes a figure's live numbers into a text. Without a figure, the text stays as it is.
func WithNumbers(source string, figure *analysis.Evaluation) string {
	if figure == nil {
		return source
	}
	fill := func(text string, spelling *regexp.Regexp, write func(analysis.Reading) string) string {
		return spelling.ReplaceAllStringFunc(text, func(typed string) string {
			if reading, known := figure.Reading(notebook.MentionOf(spelling.FindStringSubmatch(typed)[1])); known {
				return write(reading)
			}
			return typed
		})
	}
	return rewrite(source, func(text string) string {
		return fill(text, notebook.InProse, func(r analysis.Reading) string { return r.Text })
	}, func(_ formula, typed string) string {
		return fill(typed, notebook.InMaths, func(r analysis.Reading) string { return "{" + r.TeX + "}" })
	})
}

// What Jupyter would take for maths, for HTML or for an image to fetch. An escape or a link in brackets is kept.
var activeInJupyter = regexp.MustCompile(`\\.|<(?:https?|mailto):[^\s<>]*>|[$<]|!\[`)

// A link within the site leads nowhere from a file.
var siteLink = regexp.MustCompile(`!?\[([^\[\]]*)\]\([^:()]*\)`)

// ForJupyter spells a text so that Jupyter reads it as the page does, with all its formulas between dollars.
func ForJupyter(source string) string {
	escapes := map[string]string{"$": `<span>\$</span>`, "<": "&lt;", "![": "["}
	return rewrite(source, func(text string) string {
		return activeInJupyter.ReplaceAllStringFunc(siteLink.ReplaceAllString(text, "$1"), func(found string) string {
			if escaped, active := escapes[strings.Replace(found, `\$`, "$", 1)]; active {
				return escaped
			}
			return found
		})
	}, func(f formula, _ string) string {
		// A blank line would end the formula there, and a bracket before a letter might open a tag.
		tex := strings.ReplaceAll(blankLine.ReplaceAllString(strings.TrimSpace(f.tex), "\n"), "<", "< ")
		if f.display {
			return "$$" + tex + "$$"
		}
		return "$" + strings.TrimSpace(tex) + "$"
	})
}

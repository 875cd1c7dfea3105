package markdown

import (
	"strings"
	"testing"
)

func rendered(t *testing.T, source string) string {
	t.Helper()
	var out strings.Builder
	if err := Render(source).Render(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMarkdown(t *testing.T) {
	for source, want := range map[string]string{
		`$a_1 * b_2 * c$`:               `data-tex="a_1 * b_2 * c"`,
		`$x < "y"$`:                     `data-tex="x &lt; &#34;y&#34;"`,
		`so $$\|w\|^2$$ falls`:          `class="tex display" tabindex="0" data-tex="\|w\|^2"`,
		"$$\na\n- b\n=\nc\n$$\nafter":   "a\n- b\n=\nc\n</span>\nafter</p>",
		`at $x$, so`:                    `x</span>,</span> so`,
		`from $5 to $10`:                `<p>from $5 to $10</p>`,
		`\$x\$ and ` + "`$y$`":          `<p>$x$ and <code>$y$</code></p>`,
		"<script>alert(1)</script>":     `<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>`,
		`a <img src=x onerror=y> b`:     `<p>a &lt;img src=x onerror=y&gt; b</p>`,
		`[go](javascript:alert(1))`:     `<p>go (javascript:alert(1))</p>`,
		`[go](JaVa&#115;cript:x)`:       `<p>go (JaVascript:x)</p>`,
		`<vbscript:x>`:                  `<p>vbscript:x</p>`,
		`[go](data:text/html,<b>)`:      `<p>go (data:text/html,&lt;b&gt;)</p>`,
		`[go](https://example.org/a)`:   `<a href="https://example.org/a">go</a>`,
		`![cat](https://example.org/c)`: `<a href="https://example.org/c">cat</a>`,
		"| a |\n|--|":                   `<div class="scroller" tabindex="0"><table>`,
		"# Top":                         `<h2>Top</h2>`,
		"| a |\n|--:|\n| 1 |":           `<td align="right">1</td>`,
	} {
		if got := rendered(t, source); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q in it", source, got, want)
		}
	}
}

func TestSmallTextsStaySmall(t *testing.T) {
	for name, source := range map[string]string{
		"padded table":  strings.Repeat("a|", 1200) + "\n" + strings.Repeat("-|", 1200) + "\n" + strings.Repeat("x\n", 2500),
		"repeated link": "[a]: https://example.org/" + strings.Repeat("x", 5000) + "\n\n" + strings.Repeat("[a] ", 1200),
	} {
		if size := len(rendered(t, source)); size > 3*len(source) {
			t.Errorf("%s: %d bytes became %d", name, len(source), size)
		}
	}
}

func TestTextThatWouldBeSlowIsShownAsTyped(t *testing.T) {
	for source, asTyped := range map[string]bool{
		strings.Repeat(">", 10000): true, "a\n" + strings.Repeat("- > 1. ", 1000): true, strings.Repeat("[a](", 2500): true,
		"> > - a [link](lessons)": false, strings.Repeat("-", 80): false, strings.Repeat("- item\n", 100): false,
	} {
		var out strings.Builder
		if err := Render(source).Render(t.Context(), &out); err != nil || strings.HasPrefix(out.String(), "<pre>") != asTyped {
			t.Errorf("%.30q gives %.60q, %v", source, out.String(), err)
		}
	}
}

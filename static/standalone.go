package static

import (
	"crypto/sha256"
	"encoding/base64"
	"regexp"
	"sync"

	"marginalia/models/heavy"
)

// Assets is what an exported page holds in itself.
type Assets struct {
	// Styles ends in Maths, which is KaTeX's style sheet with its fonts.
	Styles, Maths string
	// Script is a module that typesets the maths and marks what scrolls, and ScriptHash is its name in a Content-Security-Policy.
	Script, ScriptHash string
}

// KaTeX offers each font in three formats; the first is embedded.
var fontSources = regexp.MustCompile(`src:url\((fonts/[^)]+\.woff2)\)[^;}]*`)

// Standalone returns the styles, fonts and script of an exported page.
var Standalone = sync.OnceValue(func() Assets {
	if heavy.Absent {
		panic(heavy.Refuse()) // the request ends here, and goes to the whole engine
	}
	file := func(name string) string { return string(Files()[name]) }
	maths := fontSources.ReplaceAllStringFunc(file(MathsStyleSheet), func(source string) string {
		font := Files()["third_party/katex/"+fontSources.FindStringSubmatch(source)[1]]
		return "src:url(data:font/woff2;base64," + base64.StdEncoding.EncodeToString(font) + ")"
	})
	// KaTeX attaches itself to `this`, which a module leaves undefined.
	script := "/* KaTeX\n" + file("third_party/katex/LICENSE") + "*/\n" +
		"(function () {" + file("third_party/katex/katex.min.js") + "\n}).call(window);\n" + file("bundle/exported.js")
	hash := sha256.Sum256([]byte(script))
	return Assets{
		Styles:     file(StyleSheet) + maths,
		Maths:      maths,
		Script:     script,
		ScriptHash: "sha256-" + base64.StdEncoding.EncodeToString(hash[:]),
	}
})

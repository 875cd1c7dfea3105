package server

import (
	"net/http"
	"testing"
)

func TestImportTakesListsAndReadingsFromTheQuery(t *testing.T) {
	site := openSite(t, Config{DataDir: t.TempDir()})
	for query, c := range map[string]struct{ file, want string }{
		"x=a&y=b&inputs=d,c":        {"a,b,c,d\n5,6,7,8\n", `"inputs":[8,7]}],"x_label":"a","y_label":"b"`},
		"log=x,y":                   {"a,b\n100,0.1\n", `[{"x":2,"y":-1}]`},
		"overrule=placeholder":      {"a,b\n5,1\n7,-999\n4,2\n", `"rows":3`},
		"encoding=windows-1252":     {"H\xf6he,b\n5,6\n", `"x_label":"Höhe"`},
		"header=1&across=false":     {"10,20\n5,6\n", `"columns":["10","20"]`},
		"across=true":               {"5,2,3\n2,4,7\n", `"rows":3`},
		"class=3&classes=u,w&x=1&y": {"5,2,u\n2,4,v\n3,3,w\n", `"rows":2`},
	} {
		site.post("/api/v1/import?"+query, c.file).has(http.StatusOK, c.want)
	}
}

func TestNamedPointsGoFromAnImportToAFit(t *testing.T) {
	site := openSite(t, Config{DataDir: t.TempDir()})
	const file = "a,b,kind,who\n5,6,u,Al\n7,9,v,Bo\n1,2,w,Cy\n3,3,u,Di\n8,9,v,Ed\n"
	const points = `[{"x":5,"y":6,"inputs":[0],"name":"Al"},{"x":7,"y":9,"inputs":[1],"name":"Bo"},` +
		`{"x":3,"y":3,"inputs":[0],"name":"Di"}]`
	site.post("/api/v1/import?x=a&y=b&name=who&inputs=all&where=kind!=w&where=a<8", file).
		has(http.StatusOK, `"points":`+points, `"input_labels":["kind = v"]`)
	request := `{"model":"ridge","points":` + points + `,"predict":` + points + `}`
	site.post("/api/v1/fit", request).has(http.StatusOK)
	site.post("/api/v1/figure", request).has(http.StatusOK)
}

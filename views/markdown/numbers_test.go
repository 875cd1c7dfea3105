package markdown

import (
	"strings"
	"testing"

	"github.com/a-h/templ"
)

func TestOnlyMeasuresBesideAFigureAreLive(t *testing.T) {
	const dash = `<span data-measure="test_rmse" data-mention="test_rmse:2">–</span>`
	for _, c := range []struct {
		words templ.Component
		want  string
	}{
		{Render("*{{test_rmse:2}}* and {{ test_rmse : 2 }}"), "<em>" + dash + "</em> and " + dash},
		{Render("{{{test_rmse:2}}}"), "{" + dash + "}"},
		{Render(`$e = \live{test\_rmse:2}$`), "e = " + dash},
		{Render("`{{rmse}}` {{nothing}} {{rmse:0}} {{rmse"), "<code>{{rmse}}</code> {{nothing}} {{rmse:0}} {{rmse<"},
		{Render(`$\live{nothing}$`), `data-written>\live{nothing}<`},
		{Line("é *<b>* {{test_rmse:2}} $x_i$"), "é *&lt;b&gt;* " + dash + ` <span class="tex" data-tex="x_i"`},
	} {
		var live, alone strings.Builder
		if err := Live(nil).Render(templ.WithChildren(t.Context(), c.words), &live); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(live.String(), c.want) {
			t.Errorf("%s lacks %s", &live, c.want)
		}
		if err := c.words.Render(t.Context(), &alone); err != nil || strings.Contains(alone.String(), "data-measure") {
			t.Errorf("without a figure: %s (%v)", &alone, err)
		}
	}
}

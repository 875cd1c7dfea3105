package browsertest

import (
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
)

func TestCompareRanksTunesAndAdopts(t *testing.T) {
	cell := lineCell
	cell.Fits = []notebook.Fit{
		{Model: models.OLS},
		{Model: models.Ridge, Settings: notebook.Settings{Params: models.Params{"lambda": 1e6}}},
	}
	b := serve(t).open(bookOf(cell))
	b.click(tabButton(line, "compare"))
	b.see(line + "[data-verdict]|OLS predicts new points clearly better than Ridge")
	_, scores := b.download(line + "[data-table=scores] [data-format=CSV]")
	contains(t, "the scores", scores, ",0,0,0,least error\nRidge,")

	b.click(line+"label|Tune each fit", line+"button|Use these")
	b.gone(line + "button|Use these")
	if lambda := b.book().Cells[0].Fits[1].Params.Number("lambda"); !(lambda > 0 && lambda < 1e3) {
		t.Errorf("the adopted λ is %g", lambda)
	}
	b.see(line + "[data-verdict]|cannot be told apart")

	b.click(showMenu(line), line+"label|Where two fits differ")
	b.see(line + "[data-my-score]|OLS against Ridge")
}

package notebook

import (
	"strings"
	"testing"
)

func TestWordsJoinOnlyTheFigureThatFollowsThem(t *testing.T) {
	kinds := map[rune]Cell{
		't': {Type: Text}, 'b': {Type: Text, Beside: true}, 'q': {Type: Question, Beside: true}, 'F': {Type: SVM},
	}
	for _, want := range []string{"", "bqF", "t bF F", "b t F", "F b q", "b t qF bF"} {
		n := &Notebook{}
		for _, letter := range strings.ReplaceAll(want, " ", "") {
			cell := kinds[letter]
			cell.ID = string(letter)
			n.Cells = append(n.Cells, cell)
		}
		var got []string
		for _, slide := range n.Slides() {
			letters := ""
			for _, cell := range slide {
				letters += cell.ID
			}
			got = append(got, letters)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("slides are %q, want %q", got, want)
		}
	}
}

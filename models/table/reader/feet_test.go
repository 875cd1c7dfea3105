package reader

import "testing"

func TestFeetAndInches(t *testing.T) {
	checkExamples(t, []example{
		{file: `height,lb¶5'6",140¶5'11",172¶6',180¶6'2",195`, want: "height (in)|lb: 66 140, 71 172, 72 180, 74 195",
			warnings: "feet"},
		{file: `5'6",140¶5'11",172¶6'2",195`, want: "66 140, 71 172, 74 195", warnings: "feet"},
		{file: `who,h,w¶Al,"5'6""",140¶Bo,"5' 10.5""",172`, want: "h (in)|w: 66 140, 70.5 172", warnings: "feet"},
		{file: `w;h¶1;5 ft 6 in¶7;5’7”¶4;5′8,5″¶9;5'9¶3;5'10''¶8;6 ft`, want: "1 66, 7 67, 4 68.5, 9 69, 3 70, 8 72",
			warnings: "feet"},
		{file: "h w¶5'6\" 140¶5'11\" 172¶6'2\" 195", want: "66 140, 71 172, 74 195", warnings: "feet"},
		{file: `Name;Height;Weight¶Ann;5ft6in;140¶Bo;5ft11in;175`, want: "66 140, 71 175", warnings: "feet"},
		{file: `depth,v¶6 ft,5¶9 ft,7`, want: "depth (ft)|v: 6 5, 9 7"},
		{file: `pace,a,b¶5'05",5,1¶5'30",7,4¶4'48",8,2`, want: "a|b: 5 1, 7 4, 8 2"},
		{file: `n,v¶1'234,5¶2'500,7`, want: "1234 5, 2500 7"},
	})
}

func TestOtherLengthsAmongFeetAreListed(t *testing.T) {
	imp := read(t, lines(`h,w¶5'6",140¶170,150¶5'8",160¶5'14",165¶6'1",190¶5'2",120`), Options{})
	if got := spelled(imp); got != "66 140, 68 160, 73 190, 62 120" || len(imp.Skipped) != 2 ||
		imp.Skipped[0] != (Skipped{3, `"170" in "h" is not in feet and inches`}) {
		t.Errorf("got %s, skipped %v", got, imp.Skipped)
	}
	checkRoundTrip(t, imp.Set)
}

package reader

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"marginalia/models/notation"
)

const bedtimes = `bed,score¶10:30 PM,9¶11:45 PM,7¶12:30 AM,6¶01:15,4`

func TestTimesAcrossMidnight(t *testing.T) {
	checkExamples(t, []example{
		{file: bedtimes, want: "22.5 9, 23.75 7, 24.5 6, 25.25 4", warnings: "time midnight"},
		{file: bedtimes, want: "22.5 9, 23.75 7, 0.5 6, 1.25 4", warnings: "time", opts: overrule(readMidnight)},
		{file: `x,y¶5,12am¶7,11pm¶8,2am`, want: "5 0, 7 23, 8 2", warnings: "suspect_times"},
		{file: `x,y¶5,12am¶7,11pm¶8,2am`, want: "5 24, 7 23, 8 26", opts: overrule(keptTimes)},
		{file: `t,v¶22:00,5¶23:00,7¶0:00,8¶1:00,4`, want: "22 5, 23 7, 24 8, 25 4", warnings: "time midnight"},
		{file: `bedtime,v¶0:30:00,5¶24:00:00,7¶23:00:00,8`, want: "24.5 5, 24 7, 23 8", warnings: "midnight"},
		{file: `night,v¶6pm,5¶11pm,7¶NA,1¶3am,8¶8am,4`, want: "18 5, 23 7, 27 8, 32 4", warnings: "midnight"},
		{file: `hours,v¶11pm,5¶1am,7`, want: "23 5, 1 7", warnings: "suspect_times"},
		{file: `bed,up¶11pm,7am¶1am,9am`, want: "23 7, 25 9", warnings: "midnight"},
		{file: `bed,lap¶11pm,3:36¶1am,6:00`, want: "23 0.06, 25 0.1", warnings: "midnight", opts: overrule(readTimes)},
	})
}

func TestTimesThatStayOnOneDay(t *testing.T) {
	checkExamples(t, []example{
		{file: `t,v¶9am,5¶1pm,7¶5pm,8`, want: "9 5, 13 7, 17 8"},
		{file: `t,v¶6am,5¶7am,7¶9pm,8¶10pm,4`, want: "6 5, 7 7, 21 8, 22 4"},
		{file: `t,v¶12am,5¶8am,7¶4pm,8¶11pm,4`, want: "0 5, 8 7, 16 8, 23 4"},
		{file: `t,v¶12am,5¶11am,7¶11pm,8`, want: "0 5, 11 7, 23 8"},
		{file: `t,v¶12am,5¶1pm,7¶11pm,8`, want: "0 5, 13 7, 23 8"},
		{file: `t,v¶12am,5¶2am,7`, want: "0 5, 2 7"},
		{file: `t,v¶0:00,5¶1:00,7¶6:00,8¶22:00,4`, want: "0 5, 1 7, 6 8, 22 4", warnings: "time"},
		{file: `t,v¶0:00,5¶2:00,7¶24:00,8¶0:00,4¶2:00,9`, want: "0 5, 2 7, 24 8, 0 4, 2 9", warnings: "time"},
		{file: `t,v¶9pm,5¶11pm,7`, want: "21 5, 23 7"},
		{file: `t,v¶0:30:00,5¶23:00:00,7¶26:00:00,8`, want: "0.5 5, 23 7, 26 8"},
		{file: `t,v¶-0:30:00,5¶23:00:00,7`, want: "-0.5 5, 23 7"},
		{file: `Duration,v¶0:30:00,5¶23:00:00,7`, want: "0.5 5, 23 7"},
		{file: `time_taken,v¶0:30,5¶23:00,7`, want: "0.5 5, 23 7", warnings: "time"},
		{file: `t,v¶0:36,5¶21:00,7`, want: "0.01 5, 0.35 7", opts: overrule(readTimes)},
	})
	file := "t,v\n"
	for hour := range 24 {
		file += fmt.Sprintf("%02d:00,%d\n", hour, hour)
	}
	imp := read(t, file, Options{})
	for _, p := range imp.Points {
		if p.X != p.Y {
			t.Errorf("%v:00 was read as %v", p.Y, p.X)
		}
	}
	if len(imp.Points) != 24 || codes(imp) != "time" {
		t.Errorf("got %d points and the warnings %q", len(imp.Points), codes(imp))
	}
}

func TestANightIsShownAndExportedAsItWasRead(t *testing.T) {
	imp := read(t, lines(bedtimes), Options{})
	scale := notation.ScaleOf(imp.XDate, imp.XTime, imp.XLog)
	var shown []string
	for _, p := range imp.Points {
		shown = append(shown, scale.Typed(p.X))
	}
	if !slices.Equal(shown, []string{"22:30", "23:45", "24:30", "25:15"}) {
		t.Errorf("shown as %v", shown)
	}
	checkRoundTrip(t, imp.Set)
	checkRoundTrip(t, read(t, lines(bedtimes), overrule(readMidnight)).Set)
}

func TestEveryMinuteOfANightIsExportedWhole(t *testing.T) {
	var file, want strings.Builder
	for minute := 22 * 60; minute < 32*60; minute++ {
		fmt.Fprintf(&file, "%02d:%02d,%d\n", minute/60%24, minute%60, minute%7)
		fmt.Fprintf(&want, "%d:%02d:00,%d,false\n", minute/60, minute%60, minute%7)
	}
	imp := read(t, "t,v\n"+file.String(), Options{})
	if got := written(t, imp.Set, nil); got != "t,v,outlier\n"+want.String() {
		t.Errorf("got\n%s", got)
	}
}

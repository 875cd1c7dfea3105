package reader

import "testing"

func TestTimesOffAClocksFace(t *testing.T) {
	const log = `t,v¶10:30,5¶11:30,7¶12:30,8¶1:30,4¶2:15,6`
	checkExamples(t, []example{
		{file: log, want: "10.5 5, 11.5 7, 12.5 8, 13.5 4, 14.25 6", warnings: "time noon"},
		{file: log, want: "10.5 5, 11.5 7, 12.5 8, 1.5 4, 2.25 6", warnings: "time", opts: overrule(readNoon)},
		{file: `t,v¶9:00,5¶11:00,7¶1:00,8¶3:00,4`, want: "9 5, 11 7, 13 8, 15 4", warnings: "time noon"},
		// These only look so.
		{file: `t,v¶10:30,5¶11:30,7¶12:30,8¶01:30,4`, want: "10.5 5, 11.5 7, 12.5 8, 1.5 4", warnings: "time"},
		{file: `lap,v¶10:30,5¶11:30,7¶12:30,8¶1:30,4`, want: "10.5 5, 11.5 7, 12.5 8, 1.5 4", warnings: "time"},
		{file: `t,v¶5:00,5¶7:00,7¶2:00,8¶3:00,4`, want: "5 5, 7 7, 2 8, 3 4", warnings: "time"},
		{file: `t,v¶11:00,5¶12:00,7¶2:00,8¶1:00,4`, want: "11 5, 12 7, 2 8, 1 4", warnings: "time"},
		{file: `t,v¶2:00,5¶12:00,7¶1:00,8¶3:00,4`, want: "2 5, 12 7, 1 8, 3 4", warnings: "time"},
		{file: `t,v¶11:00,5¶12:00,7¶1:00,8`, want: "11 5, 12 7, 1 8", warnings: "time"},
	})
	checkRoundTrip(t, read(t, lines(log), Options{}).Set)
	checkRoundTrip(t, read(t, lines(log), overrule(readNoon)).Set)
}

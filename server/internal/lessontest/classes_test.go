package lessontest

import (
	"cmp"
	"slices"
	"testing"

	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

func TestUnevenAndManyClasses(t *testing.T) {
	l := open(t, "uneven-and-many-classes")
	checkUnevenClasses(l)
	checkThreshold(l)
	checkManyClasses(l)
}

func isSick(p notebook.Point) bool { return p.Class == 1 }

// screening counts the sick and the healthy whose f is above a threshold.
func (m *dualFit) screening(threshold float64) (found, alarms float64) {
	found = tally(m.points, func(p notebook.Point) bool { return isSick(p) && m.at(p) > threshold })
	return found, tally(m.points, func(p notebook.Point) bool { return m.at(p) > threshold }) - found
}

func (m *dualFit) percentRight() float64 {
	return 100 - 100*tally(m.points, m.mistakes)/float64(len(m.points))
}

func checkUnevenClasses(l *lesson) {
	intro, rare := l.text("intro"), l.figure("rare")
	sick, plain := tally(rare.Data.Points, isSick), rare.byDual()
	intro.says("Of these # made-up patients, # are sick", rare.count(), sick)
	found, _ := plain.screening(0)
	intro.shows(rare, live{"accuracy": plain.percentRight(), "found": found})
	idle := rare.set("c", intro.asks("down to #")).withoutNotice().byDual()
	found, alarms := idle.screening(0)
	intro.claims("it calls everyone healthy", found+alarms == 0)
	intro.claims("right nine times in ten", idle.percentRight() == 90)

	fair, before := l.text("fair"), l.figure("balance")
	after := before.set("class_weight", "balanced")
	balanced := after.byDual()
	found, alarms = balanced.screening(0)
	fair.answers("It falls", balanced.percentRight() < idle.percentRight())
	fair.shows(after, live{"accuracy": balanced.percentRight(), "found": found, "false_alarms": alarms})
	fair.claims("far more of the sick are found", found == sick)
	after.solves(0, "a recall of at least #")

	weights, panes := l.text("weights"), l.figure("prices").focusOn(2)
	m := panes.byDual()
	most, least := slices.Max(m.weight), -slices.Min(m.weight)
	weights.says("that is # for the sick, and # for the healthy", most, least)
	weights.says("as hard as # healthy ones", most/least)
}

func checkThreshold(l *lesson) {
	threshold, roc := l.text("threshold"), l.figure("roc")
	to := threshold.asks("lower the threshold to #")
	m := roc.byDual()
	ordered, sick := 0.0, tally(m.points, isSick)
	for _, p := range m.points {
		if isSick(p) {
			ordered += tally(m.points, func(q notebook.Point) bool { return !isSick(q) && m.at(p) > m.at(q) })
		}
	}
	area := ordered / (sick * (roc.count() - sick))
	lowered := look(roc.change("tab_roc", func(c *notebook.Cell) { c.Study.Threshold = to }),
		"roc", tabs.NewROC)
	found, alarms := m.screening(to)
	foundBefore, alarmsBefore := m.screening(0)
	threshold.claims("more of the sick found and more false alarms", found > foundBefore && alarms > alarmsBefore &&
		float64(lowered.Counts.TruePositive) == found && float64(lowered.Counts.FalsePositive) == alarms)
	threshold.shows(roc, live{"roc_area": area})
	threshold.answers("It stays the same", same(lowered.Area, area))

	roc = l.figure("area")
	l.text("ranking").says("Guessing scores #", 1.0/2)
	// The three sick patients who look healthiest move to where the sick are.
	patients := roc.where(func(i int) bool { return isSick(m.points[i]) })
	slices.SortFunc(patients, func(i, j int) int { return cmp.Compare(m.at(m.points[i]), m.at(m.points[j])) })
	for k, i := range patients[:3] {
		roc = roc.drag(i, 2.5, 1+float64(k)/2)
	}
	roc.solves(0, "area is at least #")
}

// textbookPair is the machine of two classes, with the later one as +1.
func (f figure) textbookPair(first, second int) *dualFit {
	var points []notebook.Point
	for _, p := range f.Data.Points {
		if p.Class = slices.Index([]int{first, second}, p.Class); p.Class >= 0 {
			points = append(points, p)
		}
	}
	return textbookSVM(points, f.Focus.Form.Params)
}

func checkManyClasses(l *lesson) {
	machine := l.figure("machine")
	ofC := slices.IndexFunc(machine.Data.Points, func(p notebook.Point) bool { return p.Class == 2 })
	machine.claims("This is A against B", same(machine.Focus.Intercept, machine.textbookPair(0, 1).b))
	machine.claims("this boundary stays", machine.drag(ofC, 0, 0).sameBoundary(machine))
	second := machine.next()
	third := second.next()
	machine.claims("A against C", same(second.Focus.Intercept, machine.textbookPair(0, 2).b))
	machine.claims("B against C", same(third.Focus.Intercept, machine.textbookPair(1, 2).b))
	machine.claims("the class with the most votes", third.next().Focus.Several())

	vote, cover, middle := l.text("vote"), l.figure("cover").next(), notebook.Point{Y: 0.3}
	votes := make([]int, 3)
	for _, pair := range [][2]int{{0, 1}, {0, 2}, {1, 2}} {
		if cover.textbookPair(pair[0], pair[1]).at(middle) > 0 {
			votes[pair[1]]++
		} else {
			votes[pair[0]]++
		}
	}
	class, tied := cover.Focus.ClassAt(middle.X, middle.Y)
	cover.claims("The votes are counted", cover.Cell.Draws("ties"))
	vote.answers("Yes, each class can get one vote", tied && slices.Equal(votes, []int{1, 1, 1}))
	vote.claims("the first name, A, takes the tie", class == 0)

	const six = 6
	rest, ways := l.text("rest"), l.figure("ways")
	for _, fit := range ways.Fits {
		rest.says("both ways need # machines", float64(len(fit.Machines)))
	}
	rest.says("With six, pairs need #, and this way only #", six*(six-1)/2, six)
	_, tied = ways.Fits[1].ClassAt(middle.X, middle.Y)
	rest.claims("no region is left tied", !tied)
}

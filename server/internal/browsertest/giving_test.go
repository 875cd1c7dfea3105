package browsertest

import "testing"

func TestATapGivesAPointWhateverBecameOfTheTools(t *testing.T) {
	for name, hidden := range map[string][]string{"hidden by the author": {"tools"}, "left on Erase": nil} {
		t.Run(name, func(t *testing.T) {
			s, cell := serve(t), lineCell
			cell.Hidden = hidden
			teacher := s.open(bookOf(cell))
			student := s.join(teacher.startClass())
			student.see(line + "[data-point]")
			if hidden == nil {
				student.click(line + "label|Erase")
			}
			teacher.ask(line, "data")
			student.see(line + "[name=x]")
			student.counts(line+"[data-point]", 0)
			student.reach(line + ".plot")
			student.tap(student.figure(line).pixel(5, 5))
			teacher.see(line + "[data-answered='1']")
		})
	}
}

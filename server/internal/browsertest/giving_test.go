package browsertest

import "testing"

func TestATapGivesAPointWhateverBecameOfTheTools(t *testing.T) {
	for name, controls := range map[string][]string{"hidden by the author": {"list"}, "left on Erase": nil} {
		t.Run(name, func(t *testing.T) {
			s, cell := serve(t), lineCell
			cell.Controls = controls
			teacher := s.open(bookOf(cell))
			student := s.join(teacher.startClass())
			student.see(line + "[data-point]")
			if controls == nil {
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

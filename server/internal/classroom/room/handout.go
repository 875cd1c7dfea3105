package room

import (
	"maps"

	"marginalia/models/analysis/activity"
	"marginalia/models/notebook"
)

// HasActivity tells whether the students are to work on a cell's figure.
func HasActivity(cell notebook.Cell) bool { return cell.HasFigure() && cell.Activity != "" }

// AsksNothing tells whether a cell has nothing for students to answer.
func AsksNothing(cell notebook.Cell) bool {
	return cell.Type != notebook.Question && len(cell.Tasks) == 0 && !HasActivity(cell)
}

// DataOf returns the sets of points that a cell uses.
func DataOf(n *notebook.Notebook, cell notebook.Cell) notebook.Sets {
	sets := notebook.Sets{}
	for _, key := range cell.DataKeys() {
		sets[key] = n.Data[key]
	}
	return sets
}

// Withhold takes from a cell the teacher's guess, and an answer that is not yet revealed.
func (d Decisions) Withhold(cell notebook.Cell) notebook.Cell {
	if !d.Of(cell.ID).Revealed {
		return cell.Without(notebook.Reply | notebook.Secret)
	}
	cell.TryFirst = false // the teacher has chosen when to show it
	return cell.Without(notebook.Reply)
}

// ForStudents returns the notebook that students get. An activity is on the points that the teacher sees.
func (d Decisions) ForStudents(book Book) *notebook.Notebook {
	n := book.Handout
	theirs := &notebook.Notebook{Format: n.Format, Version: n.Version, Title: n.Title, Data: notebook.Sets{}}
	for _, cell := range n.Cells {
		sets := DataOf(n, cell)
		for _, key := range cell.SavedKeys() {
			sets[key] = n.Data[key]
		}
		cell.Activity = ""
		own, _ := book.Cell(cell.ID)
		revealed := d.Of(cell.ID).Revealed || d.Ended
		if begun, begunSets, active := activity.ForStudent(own, book.Notebook.Data, revealed); active {
			cell, sets = begun, begunSets
		}
		theirs.Cells = append(theirs.Cells, d.Withhold(cell))
		maps.Copy(theirs.Data, sets)
	}
	return theirs
}

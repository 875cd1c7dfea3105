package room

import "marginalia/models/notebook"

// AsksNothing tells whether a cell has nothing for a class to answer.
func AsksNothing(cell notebook.Cell) bool {
	return cell.Type != notebook.Question && len(cell.Tasks) == 0
}

// DataOf returns the sets of points that a cell uses.
func DataOf(n *notebook.Notebook, cell notebook.Cell) map[string]notebook.Data {
	if !cell.HasFigure() {
		return nil
	}
	return map[string]notebook.Data{cell.Data: n.Data[cell.Data]}
}

// ForStudents returns a notebook without the teacher's guesses, and without the answers that are not yet revealed.
func (s Steering) ForStudents(n *notebook.Notebook) *notebook.Notebook {
	theirs := &notebook.Notebook{Format: n.Format, Version: n.Version, Title: n.Title, Data: n.Data}
	for _, cell := range n.Cells {
		if cell.Guess = ""; !s.Moment(cell.ID).Revealed {
			cell.Correct, cell.Answer = 0, ""
		}
		theirs.Cells = append(theirs.Cells, cell)
	}
	return theirs
}

package notebook

// Activities are the values of a cell's "activity". Package activity says what each does, and adds any new one here.
var Activities = []string{"lines", "data", "samples"}

func (c Cell) checkActivity() error {
	if c.Activity == "" {
		return nil
	}
	return oneOf("An activity", c.Activity, Activities...)
}

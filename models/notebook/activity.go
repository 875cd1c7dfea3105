package notebook

// Activities are the values of a cell's "activity". Package activity declares each, and adds its name here.
var Activities []string

func (c Cell) checkActivity() error {
	if c.Activity == "" {
		return nil
	}
	return oneOf("An activity", c.Activity, Activities...)
}

package notebook

// What a figure can ask of a live class. Outside one, an activity does nothing.
const (
	// Lines has everyone place My line, or My boundary.
	Lines = "lines"
	// Gathering has everyone give points.
	Gathering = "data"
	// Samples deals everyone a sample of the same truth.
	Samples = "samples"
)

func (c Cell) checkActivity() error {
	if c.Activity == "" {
		return nil
	}
	return oneOf("An activity", c.Activity, Lines, Gathering, Samples)
}

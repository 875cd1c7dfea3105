package edit

import (
	"context"

	"marginalia/models/analysis"
)

// own gives the fit in focus its own value of a shared setting, or takes it away.
func (d *Edited) own(_ context.Context, edit Edit) error {
	fit, err := d.focused()
	if err != nil {
		return err
	}
	var value any
	if edit.on() {
		value = analysis.SettingOf(d.Cell.Form(*fit), edit.Name)
	}
	fit.Set(edit.Name, value)
	return nil
}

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
	if !edit.on() {
		fit.Set(edit.Name, nil)
		return nil
	}
	form := d.Cell.Form(*fit)
	fit.Set(edit.Name, analysis.SettingOf(form, edit.Name))
	return nil
}

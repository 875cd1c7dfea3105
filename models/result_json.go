package models

import "encoding/json"

// MarshalJSON writes only the model's own keys.
func (m Metrics) MarshalJSON() ([]byte, error) {
	keys := map[string]any{"r2": m.R2, "rmse": m.RMSE}
	if m.Accuracy != nil {
		keys = map[string]any{"accuracy": m.Accuracy}
	}
	if m.SupportVectors != nil {
		keys["support_vectors"] = m.SupportVectors
		if m.Accuracy != nil {
			keys["margin_width"] = m.MarginWidth
		}
	}
	if m.TestRMSE != nil {
		keys["test_rmse"] = m.TestRMSE
	}
	if m.TestAccuracy != nil {
		keys["test_accuracy"] = m.TestAccuracy
	}
	return json.Marshal(keys)
}

// MarshalJSON leaves out the predictions and intercept of a result that has Machines, and so no one f.
func (r Result) MarshalJSON() ([]byte, error) {
	type fields Result
	if len(r.Machines) == 0 {
		return json.Marshal((*fields)(&r))
	}
	return json.Marshal(struct {
		*fields
		Predictions *struct{} `json:"predictions,omitempty"`
		Intercept   *struct{} `json:"intercept,omitempty"`
	}{fields: (*fields)(&r)})
}

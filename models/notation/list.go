package notation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
)

var (
	thousands    = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	decimalComma = regexp.MustCompile(`^-?\d+,\d+([eE][-+]?\d+)?$`)
	leadingZero  = regexp.MustCompile(`^0\d`)
)

// ParseList reads numbers as people list them: "0.1, 1, 1,000", "1,10,100", or with decimal commas "0,1; 1; 10".
// Where a comma can be read in two ways, its error says so.
func ParseList(text string) (values []float64, err error) {
	text = strings.Trim(strings.ReplaceAll(text, "−", "-"), " ,;")
	byCommas := strings.Contains(text, ", ")
	fields := strings.Fields(strings.NewReplacer(", ", " ", ";", " ").Replace(text))
	// In a list that commas divide, only a leading "0," shows that they are decimal marks too.
	decimal := len(fields) > 1 && slices.ContainsFunc(fields, func(field string) bool {
		return decimalComma.MatchString(field) && !thousands.MatchString(field) && (!byCommas || field[:2] == "0,")
	})
	grouping := len(fields) > 1 && (byCommas || strings.Contains(text, "."))
	for _, field := range fields {
		switch {
		case decimal && decimalComma.MatchString(field):
			field = strings.Replace(field, ",", ".", 1)
		case thousands.MatchString(field) && (grouping || strings.Count(field, ",") == strings.Count(field, ",000")):
			field = strings.ReplaceAll(field, ",", "")
		case len(fields) > 1 && decimalComma.MatchString(field):
			return nil, unreadable("The comma in %.20q can be read in two ways.", field)
		}
		for item := range strings.SplitSeq(field, ",") {
			value, err := strconv.ParseFloat(item, 64)
			if err != nil || leadingZero.MatchString(item) {
				return nil, unreadable("%.20q is not a number.", item)
			}
			values = append(values, value)
		}
	}
	return values, nil
}

func unreadable(format, text string) error {
	return models.Errorf(models.CodeInvalid, format+" Type a list such as 0.1, 10, 1000.", text)
}

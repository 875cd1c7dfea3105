package notebook

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"marginalia/models/dataset"
	"marginalia/models/table"
)

// BenchmarkChoose puts another column on an axis, from a request with so many columns of the longest table.
func BenchmarkChoose(b *testing.B) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	for _, columns := range []int{3, table.MaxColumns} {
		random, t := rand.New(rand.NewPCG(1, 2)), &table.Table{}
		for j := range columns {
			c := table.Column{Name: fmt.Sprint("c", j), Kind: table.Number}
			for range table.MaxRows {
				c.Numbers = append(c.Numbers, math.Round(1e4*random.Float64())/100)
			}
			t.Columns = append(t.Columns, c)
		}
		data, err := Imported("", dataset.Set{Table: t, Choice: table.Choice{X: "c0", Y: "c1"}})
		check(err)
		request, err := json.Marshal(Notebook{Data: Sets{"": data}, Tables: Sets{"": data}.Tables()})
		check(err)
		b.Run(fmt.Sprint(columns), func(b *testing.B) {
			for b.Loop() {
				var n Notebook
				check(CheckBulk(request))
				check(json.Unmarshal(request, &n))
				n.Data.Attach(n.Tables, nil)
				data, err := n.Data[""].Settled(false)
				check(err)
				data, err = data.Choose(table.Choice{X: "c0", Y: "c2"})
				check(err)
				data.Account()
			}
		})
	}
}

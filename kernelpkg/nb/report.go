package nb

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/internal/must"
)

// Param returns a parameter of a report. After
//
//	var boards = nb.Param("boards", 20)
//
// boards is 20, unless the notebook is run by "puzzlelab report -p boards=50".
// A value that is not of the default's type ends the cell.
func Param[T int | int64 | float64 | bool | string | time.Duration](name string, value T) T {
	var given map[string]string
	if err := json.Unmarshal([]byte(cmp.Or(os.Getenv(inputs.ParametersVariable), "{}")), &given); err != nil {
		must.Fail(fmt.Errorf("%s: %w", inputs.ParametersVariable, err))
	}
	if text, ok := given[name]; ok {
		if kind, err := parse(text, &value); err != nil {
			must.Fail(fmt.Errorf("the parameter %s must be %s, not %q", name, kind, text))
		}
	}
	inputs.Note{Kind: inputs.Parameter, Name: name, Value: fmt.Sprint(value)}.Write()
	return value
}

func parse(text string, into any) (kind string, err error) {
	switch into := into.(type) {
	case *int:
		kind = "a whole number"
		*into, err = strconv.Atoi(text)
	case *int64:
		kind = "a whole number"
		*into, err = strconv.ParseInt(text, 10, 64)
	case *float64:
		kind = "a number"
		*into, err = strconv.ParseFloat(text, 64)
	case *bool:
		kind = "true or false"
		*into, err = strconv.ParseBool(text)
	case *time.Duration:
		kind = "a time such as 90s or 2h"
		*into, err = time.ParseDuration(text)
	case *string:
		*into = text
	}
	return kind, err
}

package e2e

import (
	"os"
	"testing"
)

// TestLong has the checks that run whole notebooks or set up from nothing. They take minutes, so CI runs them as a step of their own.
func TestLong(t *testing.T) {
	if os.Getenv("PUZZLELAB_LONG") == "" {
		t.Skip("set PUZZLELAB_LONG=1 to run the course, the manual and the ways to set up")
	}
	t.Run("the course", testTheCourseRunsOfflineAndGivesItsSavedOutputs)
	t.Run("the exercises", testExercisesTellRightAnswersFromWrongOnes)
	t.Run("the manual", testTheCodeInTheManualRuns)
	t.Run("installing", testInstallUpgradeDoctorAndUninstall)
	t.Run("Go settings", testTheUsersGoSettingsBreakNothing)
	t.Run("a broken set-up", testSetUpHealsAfterAKillAndWhenRunTwiceAtOnce)
}

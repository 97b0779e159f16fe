package e2e

import (
	"os"
	"testing"
)

// TestLong has the checks that run whole notebooks, set up from nothing, or need a cluster or a lab of their own.
// They take minutes, so CI runs them as a step of their own.
func TestLong(t *testing.T) {
	if os.Getenv("PUZZLELAB_LONG") == "" {
		t.Skip("set PUZZLELAB_LONG=1 to run the course, the manual, Slurm and the ways to set up")
	}
	t.Run("the course", testTheCourseRunsOfflineAndGivesItsSavedOutputs)
	t.Run("the exercises", testExercisesTellRightAnswersFromWrongOnes)
	t.Run("the manual", testTheCodeInTheManualRuns)
	t.Run("installing", testInstallUpgradeDoctorAndUninstall)
	t.Run("Go settings", testTheUsersGoSettingsBreakNothing)
	t.Run("a broken set-up", testSetUpHealsAfterAKillAndWhenRunTwiceAtOnce)
	t.Run("Slurm", testSlurmGivesTheLocalResults)
	t.Run("a large job on Slurm", testSlurmTakesThousandsOfTasksAndSaysWhyOneCannotStart)
	t.Run("a stock kernel", testPicturesInAStockKernelAndAStockLab)
	t.Run("the lab's terminal", testTheLabsTerminalHasTheProgram)
	t.Run("a report that is ended", testAReportThatIsEndedLeavesNothingBehind)
	t.Run("an experiment in two kernels", testAnExperimentCarriesOnInAnotherKernel)
	t.Run("Run All", testRunAllEndsAtTheFirstErrorOrStop)
}

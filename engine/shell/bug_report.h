/* "Report a bug" in the menu of an exported game: it saves the run as a replay, which the author's
 * debugger opens at its last moment. The player is first told what that holds. */
#pragma once

#include "shell/question.h"

/* Joins the shell until its next shell_play. `question` must last as long. */
void bug_report_offer(Question *question, Shell *shell);

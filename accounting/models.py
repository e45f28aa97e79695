"""Django finds this app's models here. Other code imports them from each subject's own module."""

import accounting.bank.models
import accounting.expenses.models
import accounting.exports.models
import accounting.month_end.models
import accounting.statements.models  # noqa: F401

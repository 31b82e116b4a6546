from chalkfit.topics.multiclass import TOPIC
from chalkfit.ui.results.page import show

show(TOPIC)

from chalkfit.topics.validation import TOPIC
from chalkfit.ui.results.page import show

show(TOPIC)

from chalkfit.topics.erm import TOPIC
from chalkfit.ui.results.page import show

show(TOPIC)

from chalkfit.topics.linear import TOPIC
from chalkfit.ui.results.page import show

show(TOPIC)

from chalkfit.topics.logistic import TOPIC
from chalkfit.ui.results.page import show

show(TOPIC)

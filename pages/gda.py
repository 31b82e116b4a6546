from chalkfit.topics.gda import TOPIC
from chalkfit.ui.results.page import show

show(TOPIC)

from chalkfit.topics.optimizers import TOPIC
from chalkfit.ui.results.page import show

show(TOPIC)

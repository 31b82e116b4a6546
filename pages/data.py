from chalkfit.topics.data import TOPIC
from chalkfit.ui.data.page import show

show(TOPIC)

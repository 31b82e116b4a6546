from chalkfit.topics.data import TOPIC
from chalkfit.ui.data_page import show

show(TOPIC)

from chalkfit.topics.linear import TOPIC
from chalkfit.ui.model_page import show

show(TOPIC)

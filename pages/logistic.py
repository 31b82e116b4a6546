from chalkfit.topics.logistic import TOPIC
from chalkfit.ui.model_page import show

show(TOPIC)

from chalkfit.topics.optimizers import TOPIC
from chalkfit.ui.model_page import show

show(TOPIC)

from chalkfit.topics.multiclass import TOPIC
from chalkfit.ui.model_page import show

show(TOPIC)
